from qwixx.cli import main

# Workers that are spawned, as on Windows and macOS, may import this module again.
if __name__ == "__main__":
    main(prog_name="qwixx")
