#!/bin/sh
# Stays alive, but can never answer.
exec sleep 600 >&-
