import logging

# With no folder to keep its fonts in, matplotlib works as well, but explains that at length.
logging.getLogger("matplotlib").setLevel(logging.ERROR)
