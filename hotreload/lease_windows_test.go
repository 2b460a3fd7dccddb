package hotreload

func grantsLeases() bool { return true }
