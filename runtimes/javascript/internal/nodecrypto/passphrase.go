package nodecrypto

import (
	"crypto"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/hex"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
)

// Private keys under a passphrase come in two forms: PKCS #8 with PBES2 (RFC
// 8018), and the older PEM with a DEK-Info header (RFC 1423).

type encryptedKey struct {
	Scheme struct {
		ID     asn1.ObjectIdentifier
		Params struct {
			KDF struct {
				ID     asn1.ObjectIdentifier
				Params pbkdf2Params
			}
			Cipher struct {
				ID asn1.ObjectIdentifier
				IV []byte
			}
		}
	}
	Data []byte
}

type pbkdf2Params struct {
	Salt       []byte
	Iterations int
	KeySize    int                      `asn1:"optional"`
	PRF        pkix.AlgorithmIdentifier `asn1:"optional"`
}

var (
	oidPBES2      = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 13}
	oidPBKDF2     = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 5, 12}
	oidHMACSHA256 = asn1.ObjectIdentifier{1, 2, 840, 113549, 2, 9}

	keyCiphers = [...]keyCipher{
		{"aes-128-cbc", asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 2}},
		{"aes-192-cbc", asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 22}},
		{"aes-256-cbc", asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 1, 42}},
		{"des-ede3-cbc", asn1.ObjectIdentifier{1, 2, 840, 113549, 3, 7}},
	}
)

type keyCipher struct {
	name string
	id   asn1.ObjectIdentifier
}

// decryptBlock returns the DER in a block, which need not be encrypted.
func decryptBlock(block *pem.Block, passphrase []byte) ([]byte, error) {
	if block.Type == labelEncrypted {
		var sealed encryptedKey
		if _, err := asn1.Unmarshal(block.Bytes, &sealed); err != nil {
			return nil, fmt.Errorf("reading an encrypted key: %w", err)
		}
		return sealed.crypt(passphrase, true)
	}
	name, digits, encrypted := strings.Cut(block.Headers["DEK-Info"], ",")
	if !encrypted {
		return block.Bytes, nil
	}
	s, err := findSuite(name)
	if err != nil {
		return nil, err
	}
	iv, err := hex.DecodeString(digits)
	if err != nil || len(iv) < 8 {
		return nil, errUndecodable
	}
	if passphrase == nil {
		return nil, errNoPassphrase
	}
	return s.whole(legacyKey(passphrase, iv, s.keySize), iv, block.Bytes, true)
}

func (n native) encryptBlock(block *pem.Block, cipherName string, passphrase []byte) (*pem.Block, error) {
	s, err := findSuite(cipherName)
	if err != nil {
		return nil, err
	}
	known := slices.IndexFunc(keyCiphers[:], func(c keyCipher) bool { return c.name == s.name })
	if known < 0 {
		return nil, unsupported("encrypting a key with " + cipherName)
	}
	iv := n.random(s.ivSize)
	if block.Type != labelPKCS8 {
		block.Headers = map[string]string{"Proc-Type": "4,ENCRYPTED", "DEK-Info": fmt.Sprintf("%s,%X", strings.ToUpper(s.name), iv)}
		block.Bytes, err = s.whole(legacyKey(passphrase, iv, s.keySize), iv, block.Bytes, false)
		return block, err
	}
	sealed := encryptedKey{Data: block.Bytes}
	params := &sealed.Scheme.Params
	sealed.Scheme.ID, params.KDF.ID = oidPBES2, oidPBKDF2
	params.Cipher.ID, params.Cipher.IV = keyCiphers[known].id, iv
	params.KDF.Params = pbkdf2Params{
		Salt: n.random(8), Iterations: 2048, // as OpenSSL writes them
		PRF: pkix.AlgorithmIdentifier{Algorithm: oidHMACSHA256, Parameters: asn1.NullRawValue},
	}
	if sealed.Data, err = sealed.crypt(passphrase, false); err != nil {
		return nil, err
	}
	der, err := asn1.Marshal(sealed)
	return &pem.Block{Type: labelEncrypted, Bytes: der}, err
}

// crypt returns e.Data encrypted or decrypted, as e.Scheme says.
func (e *encryptedKey) crypt(passphrase []byte, decrypt bool) ([]byte, error) {
	if passphrase == nil {
		return nil, errNoPassphrase
	}
	kdf, cipher := e.Scheme.Params.KDF, e.Scheme.Params.Cipher
	known := slices.IndexFunc(keyCiphers[:], func(c keyCipher) bool { return c.id.Equal(cipher.ID) })
	prf := map[string]crypto.Hash{
		"": crypto.SHA1, "1.2.840.113549.2.7": crypto.SHA1, oidHMACSHA256.String(): crypto.SHA256,
		"1.2.840.113549.2.10": crypto.SHA384, "1.2.840.113549.2.11": crypto.SHA512,
	}[kdf.Params.PRF.Algorithm.String()]
	if !e.Scheme.ID.Equal(oidPBES2) || !kdf.ID.Equal(oidPBKDF2) || known < 0 || prf == 0 {
		return nil, unsupported("a key encrypted other than with PBKDF2 and AES-CBC or 3DES")
	}
	s, err := findSuite(keyCiphers[known].name)
	if err != nil {
		return nil, err
	}
	secret, err := pbkdf2.Key(prf.New, string(passphrase), kdf.Params.Salt, kdf.Params.Iterations, s.keySize)
	if err != nil {
		return nil, fmt.Errorf("stretching a passphrase: %w", err)
	}
	return s.whole(secret, cipher.IV, e.Data, decrypt)
}

// legacyKey stretches a passphrase as OpenSSL does for PEM headers.
func legacyKey(passphrase, iv []byte, size int) []byte {
	var secret, last []byte
	for len(secret) < size {
		sum := md5.Sum(slices.Concat(last, passphrase, iv[:8]))
		secret, last = append(secret, sum[:]...), sum[:]
	}
	return secret[:size]
}

// whole encrypts or decrypts a message in one piece.
func (s suite) whole(secret, iv, data []byte, decrypt bool) ([]byte, error) {
	c, err := s.start(secret, iv, decrypt)
	if err != nil {
		return nil, err
	}
	head, err := c.update(data)
	if err != nil {
		return nil, err
	}
	tail, err := c.final()
	return append(head, tail...), err
}
