package app

import (
	"bytes"
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"

	"jobsift/internal/job"
	"jobsift/internal/strictjson"
)

// decode reads a call's arguments strictly: unknown, missing and mistyped ones are coded errors.
func decode(arguments json.RawMessage, schema *jsonschema.Schema, into any) error {
	var given strictjson.Object
	if len(bytes.TrimSpace(arguments)) > 0 && json.Unmarshal(arguments, &given) != nil {
		return job.Errorf(job.InvalidArgument, "the arguments are not a JSON object").WithHint("Send an object that follows the input schema.")
	}
	// A schema may give profile only one type, but callers also write a stored profile's name there.
	name, isName := given["profile"].(string)
	if isName && given["profile_name"] == nil && schema.Properties["profile_name"] != nil {
		given["profile_name"] = name
		delete(given, "profile")
	}
	return strictjson.Decode(strictjson.Decoder{Schema: schema}, given, into)
}
