#!/bin/sh
# Writes for ever, without a newline.
read -r message
echo '{"turn":0}'
exec tr '\0' x </dev/zero
