package words

// Distance counts the insertions, deletions, substitutions and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	x := []rune(a)
	y := []rune(b)
	older := make([]int, len(y)+1)
	last := make([]int, len(y)+1)
	row := make([]int, len(y)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(x); i++ {
		row[0] = i
		for j := 1; j <= len(y); j++ {
			cost := 1
			if x[i-1] == y[j-1] {
				cost = 0
			}
			row[j] = min(last[j]+1, row[j-1]+1, last[j-1]+cost)
			if i > 1 && j > 1 && x[i-1] == y[j-2] && x[i-2] == y[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(y)]
}

// Nearest is the choice that word most likely means: one that shares a whole word with it, else the closest in spelling.
func Nearest[S ~string](word string, choices []S) S {
	var best S
	least := -1
	for _, choice := range choices {
		distance := 2 * Distance(Key(word), Key(string(choice)))
		for _, part := range Split(string(choice)) {
			for _, typed := range Split(word) {
				if len(typed) > 2 && Distance(typed, part) <= 1 {
					distance = min(distance, 5)
				}
			}
		}
		if least < 0 || distance < least {
			best = choice
			least = distance
		}
	}
	return best
}
