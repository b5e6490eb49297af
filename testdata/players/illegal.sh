#!/bin/sh
# Asks for what no boat can do.
read -r message
echo '{"turn":0}'
echo '{"turn":1,"move":{"oars":"warp"}}'
