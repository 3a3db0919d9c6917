# shellcheck shell=bash disable=SC2034
# The Debian packages behind the tests, and behind the optional parts that they cover.
test_packages=(libcmocka-dev python3)
optional_packages=(g++ cmake libjansson-dev libsdl2-dev libsdl2-ttf-dev libgl-dev libenet-dev
    libbullet-dev libgl1-mesa-dri fonts-dejavu-core xvfb xdotool
    libtinyobjloader-dev libtinygltf-dev libglu1-mesa-dev librecast-dev)
