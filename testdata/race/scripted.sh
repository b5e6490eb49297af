# A JSON-lines player that makes the moves given as its arguments, and then
# leaves. It copies each message to standard error.
turn=0
read -r message && echo "$message" >&2 && echo '{"turn":0}'
for move; do
	turn=$((turn + 1))
	read -r message && echo "$message" >&2 && echo "{\"turn\":$turn,\"move\":[$move]}"
done
