#!/bin/sh
# Writes for ever, and says nothing.
read -r message
echo '{"turn":0}'
exec yes ''
