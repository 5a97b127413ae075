"""Chains: techniques that follow inferences from candidate to candidate."""
