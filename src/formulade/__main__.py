"""`python -m formulade`, for when the command is not on the path."""

from formulade.cli import main

if __name__ == "__main__":
    main()
