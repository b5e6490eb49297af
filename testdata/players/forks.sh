#!/bin/sh
# Leaves behind a child, an orphan and a daemon, all deaf to polite signals, and
# lists them in the file named first. Then it runs the player named second.
trap '' TERM INT HUP
echo $$ >>"$1"
sleep 600 &
echo $! >>"$1"
(sleep 600 & echo $! >>"$1")
daemon=$(setsid sh -c 'echo $$; exec sleep 600 >&- 2>&-' &)
echo "$daemon" >>"$1"
exec "$2"
