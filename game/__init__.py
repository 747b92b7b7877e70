"""The rules of both games. Nothing here knows a learner or a window."""
