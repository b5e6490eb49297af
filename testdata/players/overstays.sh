#!/bin/sh
# Behaves, but will not leave when the match is over.
turn=0
while read -r message; do
	echo "{\"turn\":$turn,\"move\":{}}"
	turn=$((turn + 1))
done
exec sleep 600
