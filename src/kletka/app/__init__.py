"""What a visitor can do, apart from how their requests arrive and where the work is run.

A use case that needs saved games or the runner takes a `Visit`. The rest are plain functions of a request,
for a `Lane` to run.
"""
