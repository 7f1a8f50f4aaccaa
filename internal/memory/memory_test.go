package memory

import "testing"

func TestTheRoomToGrowStaysBetweenItsBounds(t *testing.T) {
	for liveMB, want := range map[uint64]int{0: 800, 16: 200, 64: 100, 224: 50, 4000: 40} {
		if got := percentFor(liveMB << 20); got != want {
			t.Errorf("%d MB live: %d%%, want %d%%", liveMB, got, want)
		}
	}
}
