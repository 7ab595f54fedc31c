# The toolchain and libraries, pinned: this set solves and links together on linux-64.
name: troupe
channels:
  - conda-forge
  - nodefaults
dependencies:
  # build
  - gcc=15.3.0
  - gxx=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - pkg-config=0.29.2
  - rust=1.96.0
  # checks
  - clangxx=22.1.0
  - compiler-rt=22.1.0
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - shellcheck=0.11.0
  - catch2=3.16.0
  - nodejs=24.16.0
  # server
  - libboost-devel=1.91.0
  - libpqxx=8.0.1
  - postgresql=18.6
  - libsodium=1.0.22
  - openssl=3.6.5
  - fmt=12.1.0
  - cli11=2.7.2
  # file formats
  - zlib=1.3.2
  - zstd=1.5.7
  - pugixml=1.15
  - libpng=1.6.59
  - libjpeg-turbo=3.2.0
  # drawing and the editor
  - imgui=1.92.8
  - libvulkan-headers=1.4.341.0  # imgui's CMake config asks for them
  - glfw=3.5.1
  - libgl-devel=1.7.0
  - epoxy=1.5.10
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - plutovg=1.3.2
  - mimalloc=3.2.7
  - font-ttf-ibm-plex-sans=1.1.0
  # sound
  - openal-soft=1.25.2
  - libsndfile=1.2.2
