/* Debian's library of Python for another processor can stand beside the host's; its program cannot. */
int Py_BytesMain(int count, char **arguments);

int main(int count, char **arguments) { return Py_BytesMain(count, arguments); }
