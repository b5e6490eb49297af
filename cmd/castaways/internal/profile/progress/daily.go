package progress

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

// keptDays is how many daily seas are remembered.
const keptDays = 1000

// Date is a day in UTC, written as 2026-03-01.
type Date string

// DateOf returns the day that it is in UTC, wherever the clock is.
func DateOf(now time.Time) Date { return Date(now.UTC().Format(time.DateOnly)) }

// ParseDate checks a date that somebody typed.
func ParseDate(text string) (Date, error) {
	day, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return "", fmt.Errorf("%.40q is not a date such as 2026-03-01", text)
	}
	return DateOf(day), nil
}

// Time returns the first moment of the day.
func (d Date) Time() time.Time {
	day, _ := time.Parse(time.DateOnly, string(d))
	return day
}

// Add returns the date so many days later.
func (d Date) Add(days int) Date { return DateOf(d.Time().AddDate(0, 0, days)) }

// Seed returns the seed of the day's sea, which is the date's digits.
func (d Date) Seed() uint64 {
	year, month, day := d.Time().Date()
	return uint64(year*10000 + int(month)*100 + day)
}

// Day is the best run on one daily sea.
type Day struct {
	Date      Date `json:"date"`
	Tries     int  `json:"tries"`
	Score     int  `json:"score"`
	Delivered int  `json:"delivered"`
}

// Day returns the best run of a date, which has no tries before the first.
func (p *Progress) Day(date Date) Day {
	for _, day := range p.Daily {
		if day.Date == date {
			return day
		}
	}
	return Day{Date: date}
}

// AddRun notes a run on a daily sea, and reports whether it is that sea's best.
func (p *Progress) AddRun(date Date, score, delivered int) (best bool) {
	day := p.Day(date)
	best = day.Tries == 0 || score > day.Score
	if best {
		day.Score, day.Delivered = score, delivered
	}
	day.Tries++
	p.Daily = slices.DeleteFunc(p.Daily, func(other Day) bool { return other.Date == date })
	p.Daily = append(p.Daily[:min(len(p.Daily), keptDays-1)], day)
	slices.SortFunc(p.Daily, func(a, b Day) int { return cmp.Compare(b.Date, a.Date) })
	return best
}

// Streak returns how many seas in a row have been rowed, up to today's or else yesterday's.
func (p *Progress) Streak(today Date) (days int) {
	if p.Day(today).Tries == 0 {
		today = today.Add(-1)
	}
	for p.Day(today.Add(-days)).Tries > 0 {
		days++
	}
	return days
}
