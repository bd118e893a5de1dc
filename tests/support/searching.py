"""A search index that notes which of its files are read."""


class CountedFiles(dict):
    def __init__(self, files):
        super().__init__(files)
        self.read = set()

    def __getitem__(self, path):
        self.read.add(path)
        return super().__getitem__(path)
