# flags: --allow-module pickle
# oracle: none
import pickle

return pickle.loads(pickle.dumps("007"))
