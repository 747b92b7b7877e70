"""Start EvoArcade from a checkout. The `evoarcade` command is the same entry point."""

from ui.cli.app import main

if __name__ == "__main__":
    main()
