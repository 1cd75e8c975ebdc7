# make         build build/goldframe and the library; installs nothing
# make demo    install what is missing, and render the effects into demo/
# make test    install what is missing, run the tests and check the goldens
# The other targets are in tools/mk/, and docs/contributing.md lists them.

VERSION := 0.2.0
# Raise its number whenever a program built with the old header would break.
SONAME := libgoldframe.so.0
BUILD ?= build
CFLAGS ?= -O2 -g
JOBS ?= $(shell nproc)
PYTHON ?= /usr/bin/python3

# Linked libraries by pkg-config name, then those that are opened at run time.
LINKED := libpng libisal libdeflate libjpeg yaml-0.1 jansson libxxhash
HEADERS_ONLY := egl gl cglm assimp muparser lcms2 freetype2 harfbuzz OpenEXR stb \
    libwebp kissfft-float fribidi
BUILD_PACKAGES := gcc libc6-dev pkg-config libpng-dev libisal-dev \
    libdeflate-dev libjpeg-dev libyaml-dev libjansson-dev libmuparser-dev \
    libxxhash-dev libegl-dev libgl-dev libcglm-dev libassimp-dev liblcms2-dev \
    libfreetype-dev libharfbuzz-dev libopenexr-dev libstb-dev libwebp-dev libkissfft-dev \
    libfribidi-dev
RUN_PACKAGES := libegl1 libegl-mesa0 libgl1-mesa-dri fonts-dejavu-core

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes \
    -Wmissing-prototypes -Wformat=2 -Wvla
# Fused multiply-adds would make pixels depend on the compiler and the CPU.
LANGUAGE := -std=c11 -D_GNU_SOURCE -ffp-contract=off -pthread -Isrc \
    -DGF_VERSION='"$(VERSION)"' $(patsubst -I%,-isystem %,$(filter-out \
    -I/usr/include,$(shell pkg-config --cflags $(LINKED) $(HEADERS_ONLY) 2>/dev/null)))
LIBRARIES := -Wl,--as-needed $(shell pkg-config --libs $(LINKED) 2>/dev/null) \
    -lm -ldl -pthread
# Assimp is opened at run time, in the major version whose headers were used.
ASSIMP_MAJOR := $(firstword $(subst ., ,$(shell pkg-config --modversion assimp 2>/dev/null)))
LANGUAGE += -DGF_ASSIMP_MAJOR='"$(ASSIMP_MAJOR)"'
# Pixel loops are plain C that the compiler vectorises. These flags let it, and
# change no result.
$(BUILD)/src/compare/%.o $(BUILD)/src/image/%.o: LANGUAGE += \
    -ftree-vectorize -fno-math-errno -fno-trapping-math

SOURCES := $(sort $(filter-out src/library/%,$(shell find src -name "*.c")))
EMBEDDED := $(sort $(shell find shaders scenes src/cli/template src/harness/reports/page -type f))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o $(BUILD)/origin.o
PROGRAM := $(BUILD)/goldframe
LIBRARY := $(BUILD)/libgoldframe.so.$(VERSION)
ARCHIVE := $(BUILD)/libgoldframe.a
SUBMAKE = $(MAKE) --no-print-directory -j$(JOBS)
INSTALL_PACKAGES := tools/install-packages.sh

.PHONY: all clean libraries-present FORCE
.DELETE_ON_ERROR:
all: $(PROGRAM) $(LIBRARY)

$(PROGRAM): $(BUILD)/src/cli/main.o $(ARCHIVE)
	@echo "link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(ARCHIVE): $(filter-out %/cli/main.o,$(OBJECTS))
	@rm -f $@
	@$(AR) qcs $@ $^

$(BUILD)/src/%.o: src/%.c | libraries-present
	@echo "compile $<"
	@mkdir -p $(@D)
	@$(CC) $(LANGUAGE) $(WARNINGS) $(WERROR) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Generated sources are always made, since files may have gone, and replaced
# only when they differ.
generate = mkdir -p $(@D) && $(1) >$@.new && { cmp -s $@.new $@ && rm $@.new || mv $@.new $@; }

$(BUILD)/embedded.c: FORCE
	@$(call generate,tools/embed.sh $(EMBEDDED))

$(BUILD)/origin.c: FORCE
	@$(call generate,tools/origin.sh $(VERSION))

$(addprefix $(BUILD)/,embedded.o embedded_page.o origin.o): %.o: %.c | libraries-present
	@$(CC) $(LANGUAGE) $(CFLAGS) -fno-lto -c -o $@ $<

libraries-present:
	@missing=; \
	for tool in $(firstword $(CC)) pkg-config; do \
	    command -v $$tool >/dev/null || missing="$$missing $$tool"; done; \
	pkg-config --exists $(LINKED) $(HEADERS_ONLY) 2>/dev/null || \
	for library in $(LINKED) $(HEADERS_ONLY); do \
	    pkg-config --exists $$library 2>/dev/null || missing="$$missing $$library"; done; \
	[ -z "$$missing" ] || { echo "Missing:$$missing"; \
	    echo "On Debian or Ubuntu, 'make demo' installs what is needed, or:"; \
	    echo "  sudo apt-get install $(BUILD_PACKAGES) $(RUN_PACKAGES)"; exit 1; } >&2

clean:
	rm -rf $(BUILD) demo

include $(sort $(wildcard tools/mk/*.mk))
-include $(OBJECTS:.o=.d)
