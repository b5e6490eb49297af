package jobs

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxShards limits how many parts a job is cut into.
const MaxShards = 10_000

// Shard is part K, from 1, of N.
type Shard struct{ K, N int }

// Whole is the shard that has all the work.
func Whole() Shard { return Shard{1, 1} }

// Range returns the shard's stretch of some items that are counted from 0.
func (s Shard) Range(items int) (first, count int) {
	start := func(k int) int { return int(int64(items) * int64(k-1) / int64(s.N)) }
	return start(s.K), start(s.K+1) - start(s.K)
}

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
