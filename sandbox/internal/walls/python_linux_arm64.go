package walls

func archServerCalls() filter { return nil }

func archPythonCalls() filter { return nil }
