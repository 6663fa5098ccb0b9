from setuptools import setup

setup(cffi_modules=["src/ndforge/codegen/build_runtime.py:builder"])
