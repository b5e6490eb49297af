#!/bin/sh
# Starts, and then thinks for ever.
read -r message
echo '{"turn":0}'
exec sleep 600
