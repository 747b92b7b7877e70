"""The Evolve tab: watch a modular agent evolve, see why it acts, and interfere."""
