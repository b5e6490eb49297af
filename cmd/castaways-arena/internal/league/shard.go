package league

import (
	"fmt"

	"github.com/castaways/castaways/cmd/internal/shard"
)

// shardOf returns which of n shards plays a match. Both seatings of a pair go
// to one shard, so a slow machine favours no seat.
func shardOf(match, n int) shard.Shard { return shard.Shard{K: (match-1)/2%n + 1, N: n} }

// journalName differs for each shard, so that shards can share a folder.
func journalName(s shard.Shard) string {
	if s == shard.Whole() {
		return "journal.jsonl"
	}
	return fmt.Sprintf("journal-%d-of-%d.jsonl", s.K, s.N)
}
