"""Learning automata, the stochastic genetic algorithm and their rivals (Tomikawa et al.)."""
