package occupation

import (
	"testing"
)

func TestDataFilesHaveNoFaults(t *testing.T) {
	for _, fault := range builtIn().faults {
		t.Error(fault)
	}
}
