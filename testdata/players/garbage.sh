#!/bin/sh
# Prints where answers belong, and tries to clear the screen.
printf '\033[2Jthinking...\377\n'
