#!/bin/sh
# Leaves its line unfinished.
read -r message
printf '{"turn":0}\n{"turn":1,"move":{}}'
exec sleep 600
