"""Helps learners to mend their own errors: judging a try, and the summary with its exercises."""
