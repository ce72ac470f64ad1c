"""What each `blr` subcommand does. `cli` parses the arguments and calls one of these."""
