package walls

func archServerCalls() []uint32 { return nil }

func archPythonCalls() filter { return nil }
