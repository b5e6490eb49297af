package league

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// Published sites and returned feedback have pseudonyms made of these, so the lists must never change.
var (
	adjectives = strings.Fields(`Agile Amiable Azure Balmy Bold Breezy Bright Brisk Calm Candid Cheery Clever Cosmic
		Curious Dapper Daring Dashing Deft Eager Fearless Festive Fleet Friendly Gallant Gentle Gleaming Golden Graceful
		Hearty Heroic Intrepid Jaunty Jolly Jovial Keen Kindly Lively Loyal Lucky Lunar Mellow Merry Mighty Nimble Noble
		Plucky Polar Proud Quick Radiant Roving Serene Shining Silver Snappy Spirited Steady Stellar Sunny Swift Tidal
		Trusty Valiant Witty`)
	animals = strings.Fields(`Albatross Anchovy Auk Avocet Barracuda Beaver Beluga Bonito Cormorant Crab Curlew
		Cuttlefish Dolphin Dugong Egret Eider Flamingo Fulmar Gannet Grebe Guillemot Gull Halibut Heron Herring Ibis
		Kingfisher Kittiwake Lobster Mackerel Manatee Manta Marlin Minnow Narwhal Nautilus Octopus Orca Osprey Otter
		Oyster Pelican Penguin Petrel Plover Porpoise Puffin Razorbill Sailfish Salmon Sandpiper Sardine Seahorse Seal
		Shearwater Skua Squid Starfish Sturgeon Swordfish Tern Tuna Turtle Walrus`)
)

// person is what stays of a student from one update to the next.
func (s identity) person() [2]string {
	if s.ID != "" {
		return [2]string{"id", s.ID}
	}
	return [2]string{"name", s.Name}
}

// plainName is the name without the id that tells namesakes apart.
func (s identity) plainName() string {
	return strings.TrimSuffix(s.Name, fmt.Sprintf(" (%.20s)", s.ID))
}

// secret returns the key to the pseudonyms, or "" if no plan has a student. Shards that began
// apart have one each, and that of the first holds.
func (h history) secret() string {
	plans := slices.DeleteFunc(slices.Clone(h.plans), func(p journalPlan) bool { return p.Secret == "" })
	if len(plans) == 0 {
		return ""
	}
	return slices.MinFunc(plans, func(a, b journalPlan) int {
		return cmp.Or(a.Update-b.Update, a.Shard.K-b.Shard.K, strings.Compare(a.Secret, b.Secret))
	}).Secret
}

// pseudonyms names each person that was ever a student of the league. Those
// that came first choose first, so that no newcomer changes anybody's.
func (h history) pseudonyms() map[[2]string]string {
	names, taken, secret := map[[2]string]string{}, map[string]bool{}, []byte(h.secret())
	for _, p := range h.plans {
		isClass := p.hasStudents()
		for _, s := range p.Players {
			// A file that was entered beside a class is likely to be a late student's.
			isStudent := s.Student || isClass && s.Digest != "" && !s.Reference
			for draw := 0; isStudent && names[s.person()] == ""; draw++ {
				if name := pseudonym(secret, s.person(), draw); !taken[name] {
					names[s.person()], taken[name] = name, true
				}
			}
		}
	}
	return names
}

func pseudonym(secret []byte, person [2]string, draw int) string {
	const plainDraws = 50 // after which nearly all the names must be taken
	mac := hmac.New(sha256.New, secret)
	fmt.Fprintln(mac, person, draw)
	sum := mac.Sum(nil)
	name := adjectives[int(sum[0])%len(adjectives)] + " " + animals[int(sum[1])%len(animals)]
	if draw >= plainDraws {
		name += fmt.Sprint(" ", draw-plainDraws+2)
	}
	return name
}
