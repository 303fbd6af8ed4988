package nodecrypto_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sluice-run/sluice/runtimes"
	"github.com/sluice-run/sluice/runtimes/javascript"
)

// seededHost offers nothing but randomness that follows from a seed.
type seededHost struct {
	runtimes.Base
	source *rand.ChaCha8
	uses   runtimes.Use
}

func (*seededHost) Do(context.Context, runtimes.Request) (runtimes.Reply, error) {
	return runtimes.Reply{}, errors.ErrUnsupported
}
func (*seededHost) Log(runtimes.Level, string) {}
func (*seededHost) Now() time.Time             { return time.Unix(0, 0) }
func (h *seededHost) Random(p []byte)          { _, _ = h.source.Read(p) }
func (h *seededHost) Note(use runtimes.Use)    { h.uses |= use }

// evaluate returns the value of an expression, and whether it used unrecorded randomness.
func evaluate(t *testing.T, key, expression string, seed byte) (output string, unrecorded bool) {
	t.Helper()
	host := &seededHost{source: rand.NewChaCha8([32]byte{seed})}
	source := "const c = require('crypto'), key = `" + key + "`; return " + expression
	output, err := javascript.New().Run(t.Context(), &runtimes.Call{
		Script: runtimes.Script{Language: runtimes.JavaScript, Source: source},
		Input:  []byte(`{"tasks":[],"meta":{}}`),
		Dir:    t.TempDir(),
		Limits: runtimes.Limits{Nesting: 10},
	}, host)
	if err != nil {
		t.Fatalf("%s: %v", expression, err)
	}
	return output, host.uses&runtimes.UsedUnrecorded != 0
}

func TestRandomnessIsRecordedOrReported(t *testing.T) {
	key, unrecorded := evaluate(t, "", `c.generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey.export({ type: 'pkcs8', format: 'pem' })`, 0)
	if !unrecorded {
		t.Error("making an RSA key was not reported as unrecorded")
	}
	if _, unrecorded := evaluate(t, key, `c.publicEncrypt({ key, padding: 1 }, 'text')`, 0); !unrecorded {
		t.Error("PKCS #1 encryption was not reported as unrecorded")
	}
	for _, expression := range []string{
		`c.randomBytes(16)`,
		`c.randomInt(2 ** 40)`,
		`crypto.randomUUID()`,
		`crypto.getRandomValues(new Uint32Array(4))`,
		`c.generateKeyPairSync('x25519').privateKey.export({ format: 'jwk' })`,
		`c.sign(null, 'text', c.generateKeyPairSync('ed25519').privateKey)`,
		`c.sign('sha256', 'text', c.generateKeyPairSync('ec', { namedCurve: 'P-521' }).privateKey)`,
		`c.sign('sha256', 'text', { key, padding: c.constants.RSA_PKCS1_PSS_PADDING })`,
		`c.publicEncrypt(key, 'text')`,
		`c.createPrivateKey(key).export({ type: 'pkcs8', format: 'pem', cipher: 'aes128', passphrase: 'p' })`,
	} {
		first, unrecorded := evaluate(t, key, expression, 1)
		again, _ := evaluate(t, key, expression, 1)
		other, _ := evaluate(t, key, expression, 2)
		if unrecorded || first != again || first == other {
			t.Errorf("%s: unrecorded %t, repeats with its seed %t, changes with another %t", expression, unrecorded, first == again, first != other)
		}
	}
}
