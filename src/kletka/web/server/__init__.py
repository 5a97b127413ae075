"""The app, the gate that every request passes, refusals, and helper processes."""
