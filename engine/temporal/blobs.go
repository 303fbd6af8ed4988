package temporal

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	commonpb "go.temporal.io/api/common/v1"
	"go.temporal.io/sdk/converter"
	"gocloud.dev/blob"
	"gocloud.dev/blob/fileblob"
	"gocloud.dev/gcerrors"
	"golang.org/x/sync/errgroup"
)

const (
	// maxInline is the largest payload that goes into a history itself. One request
	// can hold maxInFlight of them, which must stay well below the server's 4 MiB.
	maxInline = 8 << 10
	// blobTimeout bounds a transfer that no caller's context does.
	blobTimeout = time.Minute
	// transfers is how many blobs are fetched or removed at once.
	transfers = 16
)

// blobs keeps values as JSON. Each run has a folder, and nothing in it changes once written.
type blobs struct {
	bucket *blob.Bucket
	// name is the store as messages give it, and dir its folder if it is one.
	name, dir string
}

func openBlobs(ctx context.Context, place string) (*blobs, error) {
	b := new(blobs)
	b.name, _, _ = strings.Cut(place, "?")
	var err error
	switch {
	case place == "":
		return nil, errors.New("no blob store is named: give --blobs a folder or an s3:// URL")
	case strings.Contains(place, "://"):
		b.bucket, err = blob.OpenBucket(ctx, place)
	default:
		b.dir = place
		b.bucket, err = fileblob.OpenBucket(place, &fileblob.Options{
			CreateDir: true, DirFileMode: 0o770, NoTempDir: true, Metadata: fileblob.MetadataDontWrite,
		})
	}
	if err != nil {
		return nil, fmt.Errorf("opening the blob store %s: %w", b.name, err)
	}
	return b, nil
}

// check asks a bucket once, so that a wrong name or key shows at the start and not in every run.
func (b *blobs) check(ctx context.Context) error {
	if b.dir != "" {
		return nil
	}
	exists, err := b.bucket.IsAccessible(ctx)
	if err == nil && !exists {
		err = errors.New("there is no such bucket")
	}
	if err != nil {
		return fmt.Errorf("cannot use the blob store %s: %w", b.name, err)
	}
	return nil
}

func (b *blobs) put(ctx context.Context, key string, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		err = b.bucket.WriteAll(ctx, key, data, &blob.WriterOptions{ContentType: "application/json"})
	}
	if err != nil {
		return fmt.Errorf("writing %s to the blob store %s: %w", key, b.name, err)
	}
	return nil
}

func (b *blobs) get(ctx context.Context, key string, value any) error {
	data, err := b.bucket.ReadAll(ctx, key)
	if gcerrors.Code(err) == gcerrors.NotFound {
		host, _ := os.Hostname()
		return fmt.Errorf("the blob store %s, as %s sees it, lacks %s: give the submitter and every worker the same --blobs, a shared folder or a bucket", b.name, host, key)
	}
	if err == nil {
		err = json.Unmarshal(data, value)
	}
	if err != nil {
		return fmt.Errorf("reading %s from the blob store %s: %w", key, b.name, err)
	}
	return nil
}

// has reports whether a blob is known to exist.
func (b *blobs) has(ctx context.Context, key string) bool {
	found, err := b.bucket.Exists(ctx, key)
	return found && err == nil
}

func (b *blobs) removeFolder(ctx context.Context, folder string) error {
	if b.dir != "" {
		return os.RemoveAll(filepath.Join(b.dir, folder)) // a bucket would leave the folder itself
	}
	var removals errgroup.Group
	removals.SetLimit(transfers)
	for list := b.bucket.List(&blob.ListOptions{Prefix: folder + "/"}); ; {
		object, err := list.Next(ctx)
		if errors.Is(err, io.EOF) {
			return removals.Wait()
		} else if err != nil {
			return errors.Join(err, removals.Wait())
		}
		removals.Go(func() error { return b.bucket.Delete(ctx, object.Key) })
	}
}

func (b *blobs) converter() converter.DataConverter {
	return converter.NewCompositeDataConverter(converter.NewNilPayloadConverter(), byReference{b}, converter.NewJSONPayloadConverter())
}

// byReference converts the messages that are too large for a history: the
// payload is a key, and the message is in the folder of its run.
type byReference struct{ blobs *blobs }

func (byReference) Encoding() string { return "sluice/blob" }

func (byReference) ToString(payload *commonpb.Payload) string { return string(payload.GetData()) }

// ToPayload returns nil for a value that it leaves to the next converter.
func (c byReference) ToPayload(value any) (*commonpb.Payload, error) {
	message, ok := value.(interface{ folder() string })
	if !ok {
		return nil, nil
	}
	data, err := json.Marshal(value)
	if err != nil || len(data) <= maxInline {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), blobTimeout)
	defer cancel()
	key := fmt.Sprintf("%s/message-%x", message.folder(), sha256.Sum256(data))
	payload := &commonpb.Payload{Metadata: map[string][]byte{converter.MetadataEncoding: []byte(c.Encoding())}, Data: []byte(key)}
	return payload, c.blobs.put(ctx, key, json.RawMessage(data))
}

func (c byReference) FromPayload(payload *commonpb.Payload, value any) error {
	ctx, cancel := context.WithTimeout(context.Background(), blobTimeout)
	defer cancel()
	return c.blobs.get(ctx, string(payload.GetData()), value)
}
