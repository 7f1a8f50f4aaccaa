// Package memory sets how far the heap grows between two garbage collections.
package memory

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go lets the heap double. A short command then spends a quarter of its time collecting while the vocabularies load,
// and a long import takes twice the memory that it needs. So the room to grow is kept between two sizes.
const (
	leastRoom = 32 << 20
	mostRoom  = 112 << 20
	// leastPercent keeps a very large heap from being collected all the time.
	leastPercent = 40
	// smallestHeap is what Go takes the live heap to be before the first collection.
	smallestHeap = 4 << 20
)

// PaceCollections adjusts the collector now and after each collection, unless GOGC is set.
func PaceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(percentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([64]byte), func(struct{}) { PaceCollections() }, struct{}{})
}

func percentFor(live uint64) int {
	live = max(live, smallestHeap)
	room := min(max(live, leastRoom), mostRoom)
	return max(leastPercent, int(100*room/live))
}
