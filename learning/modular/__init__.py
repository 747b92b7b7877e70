"""Q-learning modules whose sensor masks evolve (Yoshida, Nakamura and Hashimoto)."""
