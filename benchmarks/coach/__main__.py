import sys

from .report import main

if __name__ == "__main__":
    main(sys.argv[1:])
