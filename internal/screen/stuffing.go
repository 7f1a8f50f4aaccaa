package screen

import (
	"slices"
	"strings"

	"jobsift/internal/job"
	"jobsift/internal/words"
)

// FindingStuffing reports lines that were left out because they only repeat keywords or the job's own words.
const FindingStuffing job.FindingKind = "keyword_stuffing"

const (
	// mostCopies is how often a line may stand in a resume, as a town or a duty does under several roles.
	mostCopies = 12
	// longLineWords is the length from which two writers do not arrive at the same line by chance.
	longLineWords = 7
	// leastPasted is how many of the job's long lines a resume must have for them to count as pasted.
	leastPasted = 3
)

// withoutStuffing leaves out the lines that repeat themselves, that stand too often, or whose hashes are among pasted.
func withoutStuffing(text string, pasted []uint32) (kept string, removed int) {
	copies := map[string]int{}
	for line := range strings.Lines(text) {
		copies[words.Key(line)]++
	}
	var b strings.Builder
	for line := range strings.Lines(text) {
		key := words.Key(line)
		if key != "" && (copies[key] > mostCopies || repeatsItself(strings.Fields(key)) || slices.Contains(pasted, fingerprintOf(key))) {
			removed++
		} else {
			b.WriteString(line)
		}
	}
	return b.String(), removed
}

// repeatsItself reports whether a line is a few words over and over, as "Go Kafka Go Kafka Go Kafka" is.
// Pairs of words are counted, since an honest paragraph repeats single ones.
func repeatsItself(split []string) bool {
	const shortest = 6
	if len(split) < shortest {
		return false
	}
	pairs := map[[2]string]bool{}
	for i := 1; i < len(split); i++ {
		pairs[[2]string{split[i-1], split[i]}] = true
	}
	return 5*len(pairs) <= 2*(len(split)-1)
}

// longLines gives the hashes of a text's long lines, sorted.
func longLines(text string) []uint32 {
	var hashes []uint32
	for line := range strings.Lines(text) {
		if split := words.Split(line); len(split) >= longLineWords {
			hashes = append(hashes, fingerprintOf(strings.Join(split, " ")))
		}
	}
	slices.Sort(hashes)
	return slices.Compact(hashes)
}

// pastedLines gives those of a job's long lines that a resume has too, unless they are few enough for chance.
func pastedLines(f *facts, jobLines []uint32) []uint32 {
	var shared []uint32
	for _, hash := range jobLines {
		if _, found := slices.BinarySearch(f.LongLines, hash); found {
			shared = append(shared, hash)
		}
	}
	if len(shared) < leastPasted {
		return nil
	}
	return shared
}
