#!/bin/sh
# Leaves its line unfinished.
read -r message
echo '{"turn":0}'
printf '{"turn":1,"move":{}}'
exec sleep 600
