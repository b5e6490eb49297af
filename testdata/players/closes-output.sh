#!/bin/sh
# Stays alive, but can never answer.
read -r message
echo '{"turn":0}'
exec sleep 600 >&-
