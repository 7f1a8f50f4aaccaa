package duplicate

import (
	"cmp"
	"slices"

	"jobsift/internal/words"
)

// Key files a posting where its duplicates will look. From the top, its bits hold a block, the employer, a city and
// the text, so that a range with too many postings is narrowed by keeping more of them. A link's key is its hash.
type Key int64

// Widths are the numbers of low bits that a search ignores, widest search first.
var Widths = [...]int{32, 20, 8, 0}

// Range gives the keys that equal k but for so many low bits.
func (k Key) Range(width int) (low, high int64) {
	mask := int64(1)<<width - 1
	return int64(k) &^ mask, int64(k) | mask
}

func newKey(block, first, second, third uint32) Key {
	return Key(uint64(block)<<32 | uint64(first&0xfff)<<20 | uint64(second&0xfff)<<8 | uint64(third&0xff))
}

func mix(a, b uint32) uint32 {
	return uint32(words.Chain(uint64(a)<<32|1, uint64(b)<<1|1) * 0x9e3779b97f4a7c15 >> 32)
}

// Keys gives the keys that the posting is filed under: its title and employer in each city, its links, and its text
// with the title alone and with the employer alone.
func (f *Fingerprint) Keys() []Key {
	var keys []Key
	text := hash(string(f.Text.Bins[:])) >> 1
	for i, s := range f.Sites {
		if i == 0 || s.City != 0 {
			keys = append(keys, newKey(f.Block, f.Employers[0]>>20, f.where(s), text))
		}
	}
	for _, l := range f.Links {
		if l.Numbered {
			keys = append(keys, Key(l.Hash))
		}
	}
	least := f.Text.Least
	if f.Text.distinctive() {
		where := f.where(f.Sites[0])
		keys = append(keys, newKey(mix(f.Title, least[0]), where, least[1], text))
		if f.Brand != 0 {
			keys = append(keys, newKey(mix(f.Brand, least[1]), where, least[0], text))
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

func (f *Fingerprint) where(s site) uint32 {
	return uint32(cmp.Or(s.City, s.Region, s.Country, uint16(f.Town)) >> 4)
}
