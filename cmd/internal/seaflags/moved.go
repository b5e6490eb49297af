package seaflags

import "github.com/castaways/castaways/cmd/internal/seasetup"

// Settings has moved to package seasetup.
type Settings = seasetup.Settings

// ConfigDir has moved to package seasetup.
func ConfigDir() string { return seasetup.ConfigDir() }
