# fails: denied --allow-module
import sqlite3

return sqlite3.sqlite_version
