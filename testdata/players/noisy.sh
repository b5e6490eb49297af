#!/bin/sh
# Behaves, after far more standard error than a pipe holds.
yes 'debug: all is well' | head -c 3000000 >&2
echo 'the last word' >&2
turn=0
while read -r message; do
	echo "{\"turn\":$turn,\"move\":{}}"
	turn=$((turn + 1))
done
