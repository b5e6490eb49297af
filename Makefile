.PHONY: run build test lint bench balance install dist picture clean

PROGRAMS := ./cmd/castaways ./cmd/castaways-harness ./cmd/castaways-arena

# Property tests draw the same cases every time, unless you give another seed.
export RAPID_SEED ?= 1

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

# The comparison with Chipmunk2D is built only where its header is installed.
CHIPMUNK := $(if $(wildcard /usr/include/chipmunk/chipmunk.h),chipmunk)

run: # Play.
	@go run ./cmd/castaways

build: # Put the three programs in bin/.
	go build -o bin/ $(PROGRAMS)

install: # Put them in Go's own bin folder.
	go install $(PROGRAMS)

test: # Four packages at once keep even two cores busy, as many tests wait on a terminal or a socket.
	go test -p 4 ./...

lint:
	go vet -tags '$(CHIPMUNK)' ./...
	golangci-lint run --build-tags '$(CHIPMUNK)' ./...

bench: # One package at a time, so that they do not slow each other.
	go test -tags '$(CHIPMUNK)' -p 1 -run '^$$' -bench . -timeout 40m ./...

balance: build # The bots against each other, at full size. Takes a few minutes.
	bin/castaways-harness balance --seed 1 --rounds 1000
	bin/castaways-harness balance --seed 1 --rounds 10000 --only easy-easy
	bin/castaways-harness balance --seed 1 --rounds 10000 --only normal-normal
	bin/castaways-harness balance --seed 1 --rounds 10000 --only hard-hard
	bin/castaways-harness balance --seed 1 --rounds 1000 --mode gale

picture: build # The README's, which must stay under 3 MB.
	bin/castaways snapshot --seed 3 --p1 rival8 --p2 rival9 --p3 rival7 --p4 rival10 --passengers 36 --max-passengers 56 \
		--frames 181 --record bin/picture.replay >/dev/null
	bin/castaways replay bin/picture.replay --export docs/castaways.gif --from 23.2s --to 29.6s --every 67ms --lang en
	test $$(wc -c <docs/castaways.gif) -le 3000000

dist: # Archives for other machines, in dist/.
	.ci/dist $(PLATFORMS)

clean:
	rm -rf bin dist
