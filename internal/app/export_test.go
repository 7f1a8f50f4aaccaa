package app

// Lookup is catalog.Lookup. The catalogue imports this package, so only the external test package can set it.
var Lookup func(Caller, string) (*Op, error)
