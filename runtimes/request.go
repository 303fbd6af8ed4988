package runtimes

// An Op names what a [Request] asks for.
type Op string

// The operations that a [Host] offers. Each comment gives the fields of the
// request, and after the arrow those of the reply.
//
// Files have no handles here: a runtime keeps a path and a position for each
// file that its guest has open. Every request therefore stands alone, and can
// be judged, recorded and repeated alone.
const (
	OpRead     Op = "read"     // Name, Offset, Length (0: to the end) → Data
	OpStat     Op = "stat"     // Name, NoFollow → Info
	OpExists   Op = "exists"   // Name → Found. A refusal is false, with a warning to the user
	OpReadDir  Op = "readdir"  // Name → Entries, sorted, without those that the policy hides
	OpRealPath Op = "realpath" // Name → Name
	OpReadLink Op = "readlink" // Name → Name

	OpWrite    Op = "write"    // Name, Data, Offset or Append, Create, Exclusive, Truncate, Mode → Info
	OpTruncate Op = "truncate" // Name, Length
	OpMkdir    Op = "mkdir"    // Name, Recursive, Mode → Name, the first folder made
	OpUnlink   Op = "unlink"   // Name
	OpRmdir    Op = "rmdir"    // Name, Recursive (which also removes a plain file)
	OpRename   Op = "rename"   // Name, To
	OpWritable Op = "writable" // Name. It fails as a write would be refused, and changes nothing

	OpEnv      Op = "env"      // Name → Found, Data
	OpEnvNames Op = "envnames" // → Names, of the variables that are set and granted

	// OpFetch takes Name (the URL), Method, Headers, Data and Redirect, and gives
	// Status, StatusText, Headers, Data (whole and decoded), Name (the final URL)
	// and Redirected.
	OpFetch Op = "fetch"

	// OpResolve takes Name (a specifier) and From (a folder), and gives Name: the
	// module's real path, or the specifier that a "#name" stands for. A package's
	// files can be loaded only once an OpResolve of the same call has named it.
	OpResolve Op = "resolve"
	// OpModule takes Name (a path from OpResolve), and gives Data. For a file of a
	// package it also gives Modules, that file first, and Data is the code of each in turn.
	OpModule Op = "module"

	OpFunc Op = "func" // Name, Data (a JSON list of arguments) → Data (JSON)
	OpText Op = "text" // Offset (an index from Call.Input) → Data
)

// A Request is one thing that a guest wants from the world.
type Request struct {
	Op   Op     `json:"op"`
	Name string `json:"name,omitempty"`
	Data []byte `json:"-"`

	To        string `json:"to,omitempty"`
	From      string `json:"from,omitempty"`
	Offset    int64  `json:"offset,omitempty"`
	Length    int64  `json:"length,omitempty"`
	Mode      uint32 `json:"mode,omitempty"` // permission bits for what is created; 0 is the usual
	Append    bool   `json:"append,omitempty"`
	Create    bool   `json:"create,omitempty"`
	Exclusive bool   `json:"exclusive,omitempty"`
	Truncate  bool   `json:"truncate,omitempty"`
	Recursive bool   `json:"recursive,omitempty"`
	NoFollow  bool   `json:"noFollow,omitempty"`

	Method   string      `json:"method,omitempty"`
	Headers  [][2]string `json:"headers,omitempty"`
	Redirect string      `json:"redirect,omitempty"` // "follow" (the default), "manual" or "error"
}

// A Reply answers a [Request] that succeeded.
type Reply struct {
	Name  string   `json:"name,omitempty"`
	Data  []byte   `json:"-"`
	Found bool     `json:"found,omitempty"`
	Names []string `json:"names,omitempty"`

	Info    *FileInfo  `json:"info,omitempty"`
	Entries []DirEntry `json:"entries,omitempty"`
	Modules []Module   `json:"modules,omitempty"`

	Status     int         `json:"status,omitempty"`
	StatusText string      `json:"statusText,omitempty"`
	Headers    [][2]string `json:"headers,omitempty"` // names in lower case, sorted
	Redirected bool        `json:"redirected,omitempty"`
}

// A Module is one file of an installed package.
type Module struct {
	Path string `json:"path"`
	// Size is how many bytes of the reply's data are its code.
	Size int `json:"size"`
	// Lowered says that the code is CommonJS made from the file, and not its text.
	Lowered bool `json:"lowered,omitempty"`
	// Links gives, for specifiers in the code, their index among the reply's modules.
	Links map[string]int `json:"links,omitempty"`
}

// A FileType is the sort of thing that a path names.
type FileType string

// The types of a file.
const (
	TypeFile  FileType = "file"
	TypeDir   FileType = "dir"
	TypeLink  FileType = "link"
	TypeOther FileType = "other"
)

// FileInfo is what a guest may know of a file.
type FileInfo struct {
	Type     FileType `json:"type"`
	Size     int64    `json:"size"`
	Mode     uint32   `json:"mode"`     // permission bits
	Modified int64    `json:"modified"` // microseconds since the epoch
}

// A DirEntry is one name in a folder.
type DirEntry struct {
	Name string   `json:"name"`
	Type FileType `json:"type"`
}
