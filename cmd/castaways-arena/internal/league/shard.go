package league

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards limits how many parts a league is cut into.
const MaxShards = 10_000

// Shard is part K, from 1, of a league cut into N.
type Shard struct{ K, N int }

// Whole is the shard that has every match.
func Whole() Shard { return Shard{1, 1} }

// shardOf returns which of n shards plays a match. Both seatings of a pair go
// to one shard, so a slow machine favours no seat.
func shardOf(match, n int) Shard { return Shard{(match-1)/2%n + 1, n} }

func (s Shard) has(match int) bool { return shardOf(match, s.N) == s }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.K, s.N) }

// MarshalText writes "K/N".
func (s Shard) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads "K/N".
func (s *Shard) UnmarshalText(text []byte) error {
	before, after, _ := strings.Cut(strings.TrimSpace(string(text)), "/")
	k, kErr := strconv.Atoi(before)
	n, nErr := strconv.Atoi(after)
	if kErr != nil || nErr != nil || k < 1 || k > n || n > MaxShards {
		return fmt.Errorf("a shard must be K/N, with K from 1 to N and N at most %d", MaxShards)
	}
	*s = Shard{k, n}
	return nil
}

// journalName differs for each shard, so that shards can share a folder.
func (s Shard) journalName() string {
	if s == Whole() {
		return "journal.jsonl"
	}
	return fmt.Sprintf("journal-%d-of-%d.jsonl", s.K, s.N)
}
