package game

// Adapter runs players who do not speak the protocol,
// by way of a program that speaks it for them.
type Adapter interface {
	// Adapt returns how to run a source file, or nil if the file is not of a
	// kind that it knows. It is called once for each player.
	//
	// The command reads the protocol from file descriptor 3 and answers on 4,
	// so the player may print what it likes: that is kept with its standard
	// error. The path is absolute, and the file is in UTF-8. Only the player's
	// files, Setup.Dir, the interpreter and the system's programs are sure to be
	// visible to the command.
	//
	// An adapter whose player fails answers {"turn":N,"error":"why"}, which
	// forfeits with the verdict "invalid" and that reason.
	Adapt(source string) (*Adapted, error)
}

// Adapted is a source file that is ready to run.
type Adapted struct {
	Command []string

	// DryRun starts the adapter with no player, and succeeds if it can work
	// here. Its first word is the interpreter's path, free of links.
	DryRun []string
}
