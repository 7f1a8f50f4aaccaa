package profile

import (
	"sync"

	"jobsift/internal/job"
	"jobsift/internal/strictjson"
)

var careerSchema = sync.OnceValue(schemaOf[job.Career])

// DecodeCareer reads a career in JSON or YAML, as a person has corrected it.
func DecodeCareer(name string, data []byte) (career job.Career, err error) {
	fields, err := parse(name, data)
	if err == nil {
		err = strictjson.Decode(strictjson.Decoder{Schema: careerSchema(), Forgiving: true}, fields, &career)
	}
	if err != nil {
		return career, job.AsError(err).In(name)
	}
	return career, nil
}
