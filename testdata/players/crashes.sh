#!/bin/sh
# Dies on its first turn.
read -r message
echo '{"turn":0}'
read -r message
echo 'out of oars' >&2
exit 3
